/* "dS Tracker.exe" and, with CONSOLE defined, ds-tracker.exe. Python runs inside this process, so
   the taskbar and the firewall's question show our name and icon, and not Python's. */

#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#define LONGEST_PATH 32768

static int complain(const wchar_t *file, DWORD code)
{
    static wchar_t text[LONGEST_PATH + 512];
    BOOL russian = PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_RUSSIAN;
    swprintf(text, ARRAYSIZE(text),
             russian ? L"Не удаётся загрузить %ls (ошибка %lu).\n\nЕсли программа открыта из "
                       L"архива, распакуйте его целиком. Иначе установите её заново.\n"
                     : L"%ls cannot be loaded (error %lu).\n\nIf you opened the program inside "
                       L"a zip, unpack all of it first. Otherwise install it again.\n",
             file, code);
#ifdef CONSOLE
    static char bytes[3 * ARRAYSIZE(text)];
    DWORD written;
    if (!WriteConsoleW(GetStdHandle(STD_ERROR_HANDLE), text, wcslen(text), &written, NULL)) {
        WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, sizeof bytes, NULL, NULL);
        fputs(bytes, stderr);
    }
#else
    MessageBoxW(NULL, text, L"dS Tracker", MB_ICONERROR);
#endif
    return 2;
}

int wmain(int count, wchar_t **given)
{
    static wchar_t runtime[LONGEST_PATH + 64], file[LONGEST_PATH + 128];
    GetModuleFileNameW(NULL, runtime, LONGEST_PATH);
    wcscpy(wcsrchr(runtime, L'\\') + 1, L"" RUNTIME);
    AddDllDirectory(runtime);

    swprintf(file, ARRAYSIZE(file), L"%ls\\" PYTHON ".zip", runtime);
    if (GetFileAttributesW(file) == INVALID_FILE_ATTRIBUTES) /* Python would end without a word */
        return complain(file, GetLastError());
    swprintf(file, ARRAYSIZE(file), L"%ls\\" PYTHON ".dll", runtime);
    HMODULE python = LoadLibraryExW(file, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (!python)
        return complain(file, GetLastError());
    int (*python_main)(int, wchar_t **) = (void *)GetProcAddress(python, "Py_Main");

    wchar_t *ours[] = {given[0], L"-I", L"-m", L"launch"};
    wchar_t **arguments = calloc(ARRAYSIZE(ours) + count, sizeof *arguments);
    memcpy(arguments, ours, sizeof ours);
    memcpy(arguments + ARRAYSIZE(ours), given + 1, (count - 1) * sizeof *given);
    return python_main(ARRAYSIZE(ours) + count - 1, arguments);
}
